<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>securebrowser</groupId>
    <artifactId>parent</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>dist</artifactId>
  <packaging>pom</packaging>
  <description>Copies every jar of the product to target/lib.</description>

  <dependencies>
    <dependency>
      <groupId>securebrowser</groupId>
      <artifactId>keeper</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>securebrowser</groupId>
      <artifactId>signin</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>securebrowser</groupId>
      <artifactId>gate</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>securebrowser</groupId>
      <artifactId>cli</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <stripVersion>true</stripVersion>
              <overWriteReleases>true</overWriteReleases>
              <outputDirectory>${project.build.directory}/lib</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
