<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>rioja</groupId>
    <artifactId>rioja</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>rioja.lab</artifactId>
  <description>Runs etcd, the twin and real boards on loopback.</description>

  <dependencies>
    <dependency>
      <groupId>rioja</groupId>
      <artifactId>rioja.twin</artifactId>
    </dependency>
    <dependency>
      <groupId>rioja</groupId>
      <artifactId>rioja.site</artifactId>
    </dependency>
    <dependency>
      <groupId>rioja</groupId>
      <artifactId>rioja.cluster.api</artifactId>
    </dependency>
    <dependency>
      <groupId>rioja</groupId>
      <artifactId>rioja.client</artifactId>
    </dependency>
    <dependency>
      <groupId>rioja</groupId>
      <artifactId>rioja.packaging</artifactId>
    </dependency>
  </dependencies>
</project>
