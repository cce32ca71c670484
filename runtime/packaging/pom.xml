<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>rioja</groupId>
    <artifactId>rioja</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>rioja.packaging</artifactId>
  <description>Makes a site's certificates, signed releases, packages and flashed boards.</description>

  <dependencies>
    <dependency>
      <groupId>rioja</groupId>
      <artifactId>rioja.cluster.api</artifactId>
    </dependency>
    <dependency>
      <groupId>rioja</groupId>
      <artifactId>rioja.launcher</artifactId>
    </dependency>
    <dependency>
      <groupId>rioja</groupId>
      <artifactId>rioja.site</artifactId>
    </dependency>
    <dependency>
      <groupId>org.bouncycastle</groupId>
      <artifactId>bcpkix-jdk18on</artifactId>
    </dependency>
  </dependencies>
</project>
