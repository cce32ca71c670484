<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>rioja</groupId>
    <artifactId>rioja</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>rioja.console.itest</artifactId>
  <description>Tests of the console, in headless Chromium.</description>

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
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>rioja</groupId>
      <artifactId>rioja.simulation</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-chrome-driver</artifactId>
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
