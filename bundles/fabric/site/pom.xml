<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>rioja</groupId>
    <artifactId>rioja-bundles</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>rioja.site</artifactId>
  <description>Reads, checks and edits site files.</description>

  <properties>
    <!-- A board's heap: the limits must protect it, and the largest sites must fit it. -->
    <argLine>-Xmx96m</argLine>
  </properties>

  <dependencies>
    <dependency>
      <groupId>rioja</groupId>
      <artifactId>rioja.fabric.api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.yaml</groupId>
      <artifactId>snakeyaml</artifactId>
    </dependency>
    <dependency>
      <groupId>com.networknt</groupId>
      <artifactId>json-schema-validator</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
