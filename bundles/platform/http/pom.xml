<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>rioja</groupId>
    <artifactId>rioja-bundles</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>rioja.http</artifactId>
  <description>The REST API.</description>

  <dependencies>
    <dependency>
      <groupId>rioja</groupId>
      <artifactId>rioja.cluster.api</artifactId>
    </dependency>
    <dependency>
      <groupId>rioja</groupId>
      <artifactId>rioja.coordination.api</artifactId>
    </dependency>
    <dependency>
      <groupId>rioja</groupId>
      <artifactId>rioja.grid.api</artifactId>
    </dependency>
    <dependency>
      <groupId>rioja</groupId>
      <artifactId>rioja.launcher</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.felix</groupId>
      <artifactId>org.apache.felix.http.servlet-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.felix</groupId>
      <artifactId>org.apache.felix.http.jetty12</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
