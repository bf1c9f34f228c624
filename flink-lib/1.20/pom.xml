<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.rowbind</groupId>
    <artifactId>rowbind-flink-lib</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>rowbind-flink-lib-1.20</artifactId>
  <packaging>pom</packaging>
  <name>Rowbind Flink libraries 1.20</name>
  <description>Also gathers Apache's HBase connector, in target/apache.</description>

  <properties>
    <flink.version>${flink.older.version}</flink.version>
  </properties>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>apache</id>
            <phase>package</phase>
            <goals>
              <goal>copy</goal>
            </goals>
            <configuration>
              <outputDirectory>${project.build.directory}/apache</outputDirectory>
              <artifactItems>
                <artifactItem>
                  <groupId>org.apache.flink</groupId>
                  <artifactId>flink-connector-hbase-2.2</artifactId>
                  <version>4.0.0-1.19</version>
                </artifactItem>
                <artifactItem>
                  <groupId>org.apache.flink</groupId>
                  <artifactId>flink-connector-hbase-base</artifactId>
                  <version>4.0.0-1.19</version>
                </artifactItem>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
