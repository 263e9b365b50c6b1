<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>securebrowser</groupId>
    <artifactId>parent</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>gate</artifactId>
  <description>Runs as the gate user: tool policy, masks, replies and the exchange.</description>

  <dependencies>
    <dependency>
      <groupId>securebrowser</groupId>
      <artifactId>line</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>securebrowser</groupId>
      <artifactId>mcp</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>securebrowser</groupId>
      <artifactId>survey</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>securebrowser</groupId>
      <artifactId>relay</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>securebrowser</groupId>
      <artifactId>viewer</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.github.jnr</groupId>
      <artifactId>jnr-posix</artifactId>
      <version>3.2.8</version>
    </dependency>
  </dependencies>
</project>
