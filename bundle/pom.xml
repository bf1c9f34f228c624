<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.rowbind</groupId>
    <artifactId>rowbind-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>flink-sql-connector-rowbind</artifactId>
  <name>Rowbind bundle</name>
  <description>The runtime and all that it needs, as one jar for Flink's lib folder or ADD JAR.</description>

  <properties>
    <shaded>dev.rowbind.shaded</shaded>
  </properties>

  <dependencies>
    <!-- Optional, so that a project which depends on the bundle does not get its contents twice. -->
    <dependency>
      <groupId>dev.rowbind</groupId>
      <artifactId>rowbind-runtime</artifactId>
      <optional>true</optional>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <configuration>
          <includes>LICENSE*,NOTICE*,META-INF/LICENSE*,META-INF/NOTICE*,META-INF/licenses*/**</includes>
          <silent>true</silent>
        </configuration>
        <executions>
          <execution>
            <id>own-notices</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>unpack-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <excludeGroupIds>dev.rowbind</excludeGroupIds>
              <useSubDirectoryPerArtifact>true</useSubDirectoryPerArtifact>
              <outputDirectory>${project.build.outputDirectory}/META-INF/third-party</outputDirectory>
            </configuration>
          </execution>
          <!-- Some jars have no licence file. HBase's own bundle holds the same ones, and gives their terms. -->
          <execution>
            <id>other-notices</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>unpack</goal>
            </goals>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>org.apache.hbase</groupId>
                  <artifactId>hbase-shaded-client</artifactId>
                  <version>${hbase.version}</version>
                </artifactItem>
              </artifactItems>
              <outputDirectory>${project.build.outputDirectory}/META-INF/third-party/all</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- Or a second build would shade the jar that the first one shaded. -->
          <forceCreation>true</forceCreation>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <configuration>
          <createDependencyReducedPom>false</createDependencyReducedPom>
          <artifactSet>
            <excludes>
              <exclude>org.slf4j:*</exclude>
              <exclude>javax.*:*</exclude>
              <exclude>org.jspecify:*</exclude>
              <exclude>org.apache.yetus:*</exclude>
              <exclude>com.google.errorprone:*</exclude>
            </excludes>
          </artifactSet>
          <filters>
            <filter>
              <artifact>*:*</artifact>
              <excludes>
                <exclude>module-info.class</exclude>
                <exclude>META-INF/*.*</exclude>
                <exclude>META-INF/versions/**</exclude>
                <exclude>META-INF/maven/**</exclude>
                <exclude>META-INF/native-image/**</exclude>
                <exclude>META-INF/proguard/**</exclude>
                <exclude>META-INF/licenses-binary/**</exclude>
                <exclude>org/jspecify/**</exclude>
                <exclude>org/apache/hadoop/**/package-info.class</exclude>
                <exclude>**/*.proto</exclude>
                <exclude>core-default.xml</exclude>
                <exclude>org.apache.hadoop.application-classloader.properties</exclude>
                <!-- These would plug themselves into the JVM that Flink runs in. -->
                <exclude>META-INF/services/java*</exclude>
                <exclude>META-INF/services/sun.*</exclude>
                <exclude>META-INF/services/reactor.*</exclude>
                <exclude>META-INF/services/org.apache.hadoop.fs.*</exclude>
              </excludes>
            </filter>
            <filter>
              <artifact>*:*</artifact>
              <excludes>
                <exclude>META-INF/LICENSE</exclude>
                <exclude>META-INF/NOTICE*</exclude>
                <exclude>META-INF/DEPENDENCIES</exclude>
              </excludes>
            </filter>
          </filters>
          <transformers>
            <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
          </transformers>
          <!-- HBase's own classes keep their names, because exceptions and codecs cross the wire by name. -->
          <relocations>
            <relocation><pattern>com.codahale.</pattern><shadedPattern>${shaded}.com.codahale.</shadedPattern></relocation>
            <relocation><pattern>com.ctc.</pattern><shadedPattern>${shaded}.com.ctc.</shadedPattern></relocation>
            <relocation><pattern>com.fasterxml.</pattern><shadedPattern>${shaded}.com.fasterxml.</shadedPattern></relocation>
            <relocation><pattern>com.github.benmanes.</pattern><shadedPattern>${shaded}.com.github.benmanes.</shadedPattern></relocation>
            <relocation><pattern>com.google.</pattern><shadedPattern>${shaded}.com.google.</shadedPattern></relocation>
            <relocation><pattern>io.netty.</pattern><shadedPattern>${shaded}.io.netty.</shadedPattern></relocation>
            <relocation><pattern>io.opentelemetry.</pattern><shadedPattern>${shaded}.io.opentelemetry.</shadedPattern></relocation>
            <relocation><pattern>org.apache.commons.</pattern><shadedPattern>${shaded}.org.apache.commons.</shadedPattern></relocation>
            <relocation><pattern>org.apache.jute.</pattern><shadedPattern>${shaded}.org.apache.jute.</shadedPattern></relocation>
            <relocation><pattern>org.apache.kerby.</pattern><shadedPattern>${shaded}.org.apache.kerby.</shadedPattern></relocation>
            <relocation><pattern>org.apache.zookeeper.</pattern><shadedPattern>${shaded}.org.apache.zookeeper.</shadedPattern></relocation>
            <relocation><pattern>org.codehaus.</pattern><shadedPattern>${shaded}.org.codehaus.</shadedPattern></relocation>
            <relocation><pattern>org.jcodings.</pattern><shadedPattern>${shaded}.org.jcodings.</shadedPattern></relocation>
            <relocation><pattern>org.joni.</pattern><shadedPattern>${shaded}.org.joni.</shadedPattern></relocation>
          </relocations>
        </configuration>
        <executions>
          <!-- For Kerberos logins that Flink makes, and for client plug-ins: both need the cluster's own Hadoop. -->
          <execution>
            <id>without-hadoop</id>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <shadedArtifactAttached>true</shadedArtifactAttached>
              <shadedClassifierName>without-hadoop</shadedClassifierName>
              <artifactSet>
                <excludes combine.children="append">
                  <exclude>org.apache.hadoop*:*</exclude>
                  <exclude>org.apache.kerby:*</exclude>
                  <exclude>com.fasterxml.*:*</exclude>
                  <exclude>org.codehaus.woodstox:*</exclude>
                </excludes>
              </artifactSet>
            </configuration>
          </execution>
          <execution>
            <id>whole</id>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <relocations combine.children="append">
                <relocation>
                  <pattern>org.apache.hadoop.</pattern>
                  <shadedPattern>${shaded}.org.apache.hadoop.</shadedPattern>
                  <excludes>
                    <exclude>org.apache.hadoop.hbase.**</exclude>
                  </excludes>
                </relocation>
                <!-- Another Hadoop's files name its classes, which this one cannot use. -->
                <relocation>
                  <pattern>^core-(default|site)\.xml$</pattern>
                  <shadedPattern>rowbind-core-$1.xml</shadedPattern>
                  <rawString>true</rawString>
                </relocation>
              </relocations>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
