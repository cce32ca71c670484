<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>rioja</groupId>
    <artifactId>rioja</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>rioja.simulation</artifactId>
  <description>Runs the real decision code against the twin, from a seed.</description>

  <dependencies>
    <dependency>
      <groupId>rioja</groupId>
      <artifactId>rioja.cli</artifactId>
    </dependency>
    <dependency>
      <groupId>rioja</groupId>
      <artifactId>rioja.role</artifactId>
    </dependency>
    <dependency>
      <groupId>rioja</groupId>
      <artifactId>rioja.cnms</artifactId>
    </dependency>
    <dependency>
      <groupId>rioja</groupId>
      <artifactId>rioja.networks</artifactId>
    </dependency>
    <dependency>
      <groupId>rioja</groupId>
      <artifactId>rioja.grid.manager</artifactId>
    </dependency>
    <dependency>
      <groupId>rioja</groupId>
      <artifactId>rioja.grid.agency</artifactId>
    </dependency>
    <dependency>
      <groupId>rioja</groupId>
      <artifactId>rioja.linktest</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
