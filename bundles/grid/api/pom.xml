<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>rioja</groupId>
    <artifactId>rioja-bundles</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>rioja.grid.api</artifactId>
  <description>What an agent implements, and how jobs are run.</description>

  <dependencies>
    <dependency>
      <groupId>rioja</groupId>
      <artifactId>rioja.cluster.api</artifactId>
    </dependency>
  </dependencies>
</project>
