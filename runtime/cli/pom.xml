<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>rioja</groupId>
    <artifactId>rioja</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>rioja.cli</artifactId>
  <description>The rioja command.</description>

  <dependencies>
    <dependency>
      <groupId>rioja</groupId>
      <artifactId>rioja.client</artifactId>
    </dependency>
    <dependency>
      <groupId>rioja</groupId>
      <artifactId>rioja.lab</artifactId>
    </dependency>
    <dependency>
      <groupId>rioja</groupId>
      <artifactId>rioja.nms</artifactId>
    </dependency>
    <dependency>
      <groupId>rioja</groupId>
      <artifactId>rioja.routing.astar</artifactId>
    </dependency>
    <dependency>
      <groupId>rioja</groupId>
      <artifactId>rioja.driver.standard</artifactId>
    </dependency>
    <dependency>
      <groupId>rioja</groupId>
      <artifactId>rioja.driver.cps</artifactId>
    </dependency>
    <dependency>
      <groupId>rioja</groupId>
      <artifactId>rioja.driver.rxs</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
  </dependencies>
</project>
