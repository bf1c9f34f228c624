<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.rowbind</groupId>
    <artifactId>rowbind-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>rowbind-cluster-tests</artifactId>
  <name>Rowbind cluster tests</name>
  <description>The built jars in Flink's own processes, and in projects outside this build.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <!-- A second JDK for the tests that start JVMs and builds. -->
    <otherJdk>${java.home}</otherJdk>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.rowbind</groupId>
      <artifactId>rowbind-runtime</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.rowbind</groupId>
      <artifactId>rowbind-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <scope>test</scope>
    </dependency>
    <!-- Only so that Maven builds these first. -->
    <dependency>
      <groupId>dev.rowbind</groupId>
      <artifactId>flink-sql-connector-rowbind</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
      <type>pom</type>
      <exclusions>
        <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>dev.rowbind</groupId>
      <artifactId>rowbind-flink-lib-2.3</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
      <type>pom</type>
      <exclusions>
        <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>dev.rowbind</groupId>
      <artifactId>rowbind-flink-lib-1.20</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
      <type>pom</type>
      <exclusions>
        <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <!-- HBase's client and Hadoop as they are published, for Apache's connector and beside the bundle. -->
          <execution>
            <phase>process-test-resources</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <excludeGroupIds>dev.rowbind,org.slf4j</excludeGroupIds>
              <outputDirectory>${project.build.directory}/hbase</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <systemPropertyVariables>
            <rowbind.version>${project.version}</rowbind.version>
            <other.java.home>${otherJdk}</other.java.home>
            <junit.jupiter.execution.timeout.default>10m</junit.jupiter.execution.timeout.default>
          </systemPropertyVariables>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <id>default-jar</id>
            <phase>none</phase>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
