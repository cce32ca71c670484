<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>rioja</groupId>
    <artifactId>rioja</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>rioja.bench</artifactId>
  <description>The benchmarks behind rioja bench, which run on real labs.</description>

  <dependencies>
    <!-- Built first. Its programs are run from its directory, not from the class path. -->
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
      <artifactId>rioja.cli</artifactId>
    </dependency>
    <!-- For the process that boards share, which takes it from the release. -->
    <dependency>
      <groupId>rioja</groupId>
      <artifactId>rioja.launcher</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
