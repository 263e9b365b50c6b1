<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>securebrowser</groupId>
    <artifactId>parent</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>admin</artifactId>
  <description>Runs as root: the commands that edit root's files.</description>

  <dependencies>
    <dependency>
      <groupId>securebrowser</groupId>
      <artifactId>console</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
