<?xml version="1.0" encoding="UTF-8"?>
<!-- Lays out target/gyre around the jars and the runtime that Maven has put there. -->
<project name="gyre-distribution">
  <target name="clear">
    <delete dir="${distribution}"/>
  </target>

  <target name="assemble">
    <copy file="${cli.jar}" tofile="${distribution}/lib/gyre-cli.jar"/>
    <copy file="../LICENSE" todir="${distribution}"/>
    <copy todir="${distribution}">
      <fileset dir="src/dist" includes="bin/** training/** THIRD-PARTY.md"/>
    </copy>
    <chmod file="${distribution}/bin/gyre" perm="755"/>
    <!-- A first run unpacks the JIT's native library into engine/, which users may be unable to write. -->
    <exec executable="${distribution}/runtime/bin/java" dir="${distribution}" failonerror="true">
      <arg value="-Dpolyglot.engine.userResourceCache=${distribution}/engine"/>
      <arg line="@bin/jvm.options -p jit -cp lib/gyre-cli.jar dev.gyre.cli.Main --version"/>
    </exec>
    <tstamp>
      <format property="build.id" pattern="yyyyMMdd-HHmmss-SSS"/>
    </tstamp>
    <echo file="${distribution}/build-id" message="${build.id}${line.separator}"/>
  </target>

  <target name="archive">
    <property name="programs" value="bin/gyre runtime/bin/* runtime/lib/jspawnhelper runtime/lib/jexec"/>
    <tar destfile="${archive}" compression="gzip" longfile="posix">
      <tarfileset dir="${distribution}" prefix="gyre" includes="${programs}" filemode="755"/>
      <tarfileset dir="${distribution}" prefix="gyre" excludes="${programs}"/>
    </tar>
  </target>
</project>
