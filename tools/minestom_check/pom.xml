<?xml version="1.0" encoding="UTF-8"?>
<!-- Only lists the libraries. Java compiles the files in java/ as it runs them, so nothing is built. -->
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>cardroom</groupId>
  <artifactId>minestom-check</artifactId>
  <version>1</version>
  <packaging>pom</packaging>
  <dependencies>
    <dependency>
      <groupId>net.minestom</groupId>
      <artifactId>minestom</artifactId>
      <version>2026.08.28-26.2</version>
    </dependency>
  </dependencies>
  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
      </plugin>
    </plugins>
  </build>
</project>
