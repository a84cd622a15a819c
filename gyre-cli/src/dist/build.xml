<?xml version="1.0" encoding="UTF-8"?>
<!-- Lays out target/gyre around the jars and the runtime that Maven has put there. -->
<project name="gyre-distribution">
  <!-- The JVM takes half a second to check these signatures, and keeps no class of a signed jar in its start-up cache. -->
  <macrodef name="unsign">
    <attribute name="jar"/>
    <sequential>
      <jar destfile="${distribution}/lib/unsigned.jar">
        <zipfileset src="${distribution}/lib/@{jar}" excludes="META-INF/*.SF META-INF/*.DSA META-INF/*.RSA META-INF/MANIFEST.MF"/>
        <manifest>
          <attribute name="Multi-Release" value="true"/>
        </manifest>
      </jar>
      <move file="${distribution}/lib/unsigned.jar" tofile="${distribution}/lib/@{jar}" overwrite="true"/>
    </sequential>
  </macrodef>

  <target name="clear">
    <delete file="${distribution}.built"/>
    <delete dir="${distribution}"/>
  </target>

  <target name="assemble">
    <copy file="${cli.jar}" tofile="${distribution}/lib/gyre-cli.jar"/>
    <copy file="../LICENSE" todir="${distribution}"/>
    <copy todir="${distribution}">
      <fileset dir="src/dist" includes="bin/** libexec/** training/** THIRD-PARTY.md"/>
    </copy>
    <copy todir="${distribution}/v8" failonerror="false">
      <fileset dir="${v8.home}"/>
    </copy>
    <unsign jar="bcprov-jdk18on-${bouncy.castle.version}.jar"/>
    <unsign jar="bcpkix-jdk18on-${bouncy.castle.version}.jar"/>
    <unsign jar="bcutil-jdk18on-${bouncy.castle.version}.jar"/>
    <chmod dir="${distribution}/bin" includes="gyre make-cache" perm="755"/>
    <chmod file="${distribution}/libexec/node" perm="755"/>
    <tstamp>
      <format property="build.id" pattern="yyyyMMdd-HHmmss-SSS"/>
    </tstamp>
    <echo file="${distribution}/build-id" message="${build.id}${line.separator}"/>
    <!-- This run also unpacks the JIT's native library into engine/, in a folder that is private at first. -->
    <exec executable="${distribution}/bin/make-cache" failonerror="true"/>
    <exec executable="chmod" failonerror="true">
      <arg line="-R a+rX"/>
      <arg file="${distribution}"/>
    </exec>
    <touch file="${distribution}.built"/>
  </target>

  <target name="archive">
    <property name="programs" value="bin/gyre bin/make-cache libexec/node runtime/bin/* runtime/lib/jspawnhelper runtime/lib/jexec"/>
    <tar destfile="${archive}" compression="gzip" longfile="posix">
      <tarfileset dir="${distribution}" prefix="gyre" includes="${programs}" filemode="755"/>
      <tarfileset dir="${distribution}" prefix="gyre" excludes="${programs} cache/**"/>
    </tar>
  </target>
</project>
