<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>rioja</groupId>
    <artifactId>rioja</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>rioja.kernelrig</artifactId>
  <description>Holds the twin and the Linux driver against Linux's RapidIO subsystem, in qemu.</description>

  <dependencies>
    <!-- Built first. The guest runs it from its directory. -->
    <dependency>
      <groupId>rioja</groupId>
      <artifactId>rioja.release</artifactId>
      <type>pom</type>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>rioja</groupId>
      <artifactId>rioja.lab</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>rioja</groupId>
      <artifactId>rioja.packaging</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>rioja</groupId>
      <artifactId>rioja.site</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>rioja</groupId>
      <artifactId>rioja.mport.linux</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
