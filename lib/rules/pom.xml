<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>securebrowser</groupId>
    <artifactId>parent</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>rules</artifactId>
  <description>Decides what a request of the agent's browser may do.</description>

  <dependencies>
    <dependency>
      <groupId>securebrowser</groupId>
      <artifactId>config</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- Only its parser is used, which needs none of its own dependencies. -->
    <dependency>
      <groupId>com.graphql-java</groupId>
      <artifactId>graphql-java</artifactId>
      <version>25.0</version>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>
</project>
