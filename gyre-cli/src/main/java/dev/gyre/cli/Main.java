package dev.gyre.cli;

import dev.gyre.cli.jvm.GivenEnvironment;
import dev.gyre.cli.jvm.HeadStart;
import dev.gyre.cli.jvm.HeapKeeper;
import dev.gyre.cli.jvm.OwnProcess;
import dev.gyre.cli.jvm.StartUpCache;
import dev.gyre.cli.program.Invocation;
import dev.gyre.cli.program.Launch;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Profile;
import dev.gyre.node.binding.process.SignalsBinding;
import dev.gyre.node.runtime.EngineChoice;
import dev.gyre.node.runtime.NodeOptions;
import java.util.List;

/** Where the {@code gyre} command starts. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    GivenEnvironment.receive();
    OwnProcess.returnToGivenDirectory();
    StartUpCache.requestIfMissing();
    HeapKeeper.start();
    // Gyre reads the name that a TLS client asks for. The JDK would refuse one with an underscore.
    System.setProperty("jdk.tls.server.disableExtensions", "server_name");
    List<String> arguments = List.of(args);
    // Reading picocli's annotations takes a tenth of a second, which a plain run need not spend.
    Invocation plain = Invocation.ofNodeArguments(Invocation.withoutRun(arguments));
    if (plain == null || Invocation.namesOtherCommand(arguments)) {
      System.exit(GyreCommand.execute(arguments));
    } else {
      HeadStart.give();
      SignalsBinding.dieOfTerminationSignals();
      NodeOptions options = Launch.options(plain, EventLoop.builder());
      EngineChoice.of(options, Profile.NODE24).provider().prepareProcess();
      System.exit(Launch.runAsProcess(options, OwnProcess::exitAtOnce));
    }
  }
}
