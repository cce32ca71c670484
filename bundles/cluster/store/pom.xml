<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>rioja</groupId>
    <artifactId>rioja-bundles</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>rioja.store</artifactId>
  <description>The store, on etcd.</description>

  <dependencies>
    <dependency>
      <groupId>rioja</groupId>
      <artifactId>rioja.cluster.api</artifactId>
    </dependency>
    <!-- Embedded by bnd.bnd; optional keeps it off the class path of other modules. -->
    <dependency>
      <groupId>io.etcd</groupId>
      <artifactId>jetcd-core</artifactId>
      <optional>true</optional>
    </dependency>
    <!-- Runtime-scoped in gRPC, and bnd embeds only from the compile class path. -->
    <dependency>
      <groupId>io.grpc</groupId>
      <artifactId>grpc-protobuf-lite</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>rioja</groupId>
      <artifactId>rioja.grpc</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
