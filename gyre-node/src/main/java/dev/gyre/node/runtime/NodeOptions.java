package dev.gyre.node.runtime;

import dev.gyre.engine.Limits;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.spi.FileBackend;
import dev.gyre.loop.spi.SimulatedThread;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * What to run, and in what surroundings. As in Node, the program is the code of {@code --eval} or
 * {@code --print}, or else the file named by the first argument, or else standard input.
 */
public final class NodeOptions {
  private List<String> flags = List.of();
  private List<String> arguments = List.of();
  private Map<String, String> environment = Map.of();
  private String workingDirectory = System.getProperty("user.dir");
  private String execPath = System.getProperty("gyre.execPath", "gyre");
  private Stdio stdio = Stdio.ofProcess();
  private Policy policy = Policy.always(false);
  private UnaryOperator<FileBackend> fileView = UnaryOperator.identity();
  private Supplier<EventLoop> loopFactory = EventLoop::create;
  private int maxTickDepth;
  private @Nullable WorkingDirectory sharedDirectory;
  private @Nullable SharedEngine sharedEngine;
  private @Nullable String mainBuiltin;
  private @Nullable Object attachment;
  private @Nullable NodeOptions parent;
  private @Nullable SimulatedThread simulatedThread;
  private @Nullable String engine = System.getProperty("gyre.engine");
  private Limits limits = Limits.NONE;
  private @Nullable Path codeCache;
  private boolean stepping;
  @Nullable Predicate<Error> survivor;
  @Nullable Runnable releaseDropped;
  private boolean ownsProcess;
  final List<Consumer<NodeInstance>> startHooks = new ArrayList<>();
  private final List<Consumer<NodeInstance>> inheritedHooks = new ArrayList<>();
  final List<IntConsumer> exitHooks = new ArrayList<>();

  /** Node's own flags, which become {@code process.execArgv}. See {@link NodeFlag}. */
  public NodeOptions flags(List<String> flags) {
    this.flags = List.copyOf(flags);
    return this;
  }

  public List<String> flags() {
    return flags;
  }

  /** The file, if there is one, and then the program's arguments. */
  public NodeOptions arguments(List<String> arguments) {
    this.arguments = List.copyOf(arguments);
    return this;
  }

  public List<String> arguments() {
    return arguments;
  }

  /** Empty unless given. */
  public NodeOptions environment(Map<String, String> environment) {
    this.environment = environment;
    return this;
  }

  public Map<String, String> environment() {
    return environment;
  }

  public NodeOptions workingDirectory(String absolutePath) {
    this.workingDirectory = absolutePath;
    return this;
  }

  public String workingDirectory() {
    return workingDirectory;
  }

  /** Takes the place of {@link #workingDirectory}: the process's own, or a worker's parent's. */
  public NodeOptions shareDirectory(WorkingDirectory directory) {
    this.sharedDirectory = directory;
    return this;
  }

  WorkingDirectory openDirectory() {
    return sharedDirectory == null ? WorkingDirectory.named(workingDirectory) : sharedDirectory;
  }

  /** The command that starts Gyre. */
  public NodeOptions execPath(String execPath) {
    this.execPath = execPath;
    return this;
  }

  public String execPath() {
    return execPath;
  }

  public NodeOptions stdio(Stdio stdio) {
    this.stdio = stdio;
    return this;
  }

  public Stdio stdio() {
    return stdio;
  }

  /** Refuses everything unless given. */
  public NodeOptions policy(Policy policy) {
    this.policy = policy;
    return this;
  }

  public Policy policy() {
    return policy;
  }

  /**
   * Makes the files that a program sees out of the real ones. Asked once for each program, which
   * closes the result if it is not the real files.
   */
  public NodeOptions fileView(UnaryOperator<FileBackend> fileView) {
    this.fileView = fileView;
    return this;
  }

  public UnaryOperator<FileBackend> fileView() {
    return fileView;
  }

  /** Makes the loop, on the program's thread. This is where the profile and backend are chosen. */
  public NodeOptions loopFactory(Supplier<EventLoop> loopFactory) {
    this.loopFactory = loopFactory;
    return this;
  }

  public Supplier<EventLoop> loopFactory() {
    return loopFactory;
  }

  /** The engine's name, or null for the best one that can run the program. */
  public NodeOptions engine(@Nullable String name) {
    this.engine = name;
    return this;
  }

  public @Nullable String engine() {
    return engine;
  }

  /** A worker's limits. A main program takes all but the total from its flags. */
  public NodeOptions limits(Limits limits) {
    this.limits = limits;
    return this;
  }

  public Limits limits() {
    return limits;
  }

  /** See {@link dev.gyre.engine.Engine.Host#releaseDropped}. */
  public NodeOptions releaseDropped(Runnable release) {
    this.releaseDropped = release;
    return this;
  }

  /** A file where the engine may keep the program's compiled code between runs. */
  public NodeOptions codeCache(@Nullable Path file) {
    this.codeCache = file;
    return this;
  }

  @Nullable Path codeCache() {
    return codeCache;
  }

  /** Asks for an engine that reports every function and statement, unless one is named. */
  public NodeOptions stepping(boolean wanted) {
    this.stepping = wanted;
    return this;
  }

  public boolean stepping() {
    return stepping;
  }

  /** Says that the process is there for this program alone. */
  public NodeOptions owningProcess() {
    this.ownsProcess = true;
    return this;
  }

  public boolean ownsProcess() {
    return ownsProcess;
  }

  public NodeOptions sharedEngine(@Nullable SharedEngine shared) {
    this.sharedEngine = shared;
    return this;
  }

  public @Nullable SharedEngine sharedEngine() {
    return sharedEngine;
  }

  NodeOptions simulated(SimulatedThread thread) {
    this.simulatedThread = thread;
    return this;
  }

  /** Null unless the program is simulated: see {@link SimulatedPrograms}. */
  public @Nullable SimulatedThread simulatedThread() {
    return simulatedThread;
  }

  /** Where all randomness comes from, if the program is simulated. */
  public @Nullable RandomGenerator simulatedRandom() {
    return simulatedThread == null ? null : simulatedThread.random();
  }

  /** How deep ticks may queue further ticks; 0 for no limit. */
  public NodeOptions maxTickDepth(int maxTickDepth) {
    this.maxTickDepth = maxTickDepth;
    return this;
  }

  public int maxTickDepth() {
    return maxTickDepth;
  }

  /** Runs the {@code main()} of this built-in in place of the usual program, as a worker does. */
  public NodeOptions mainBuiltin(String id) {
    this.mainBuiltin = id;
    return this;
  }

  public @Nullable String mainBuiltin() {
    return mainBuiltin;
  }

  /** For a worker: the options of the thread that starts it. */
  public NodeOptions parent(NodeOptions parent) {
    this.parent = parent;
    return this;
  }

  @Nullable NodeOptions parent() {
    return parent;
  }

  /** What the whole program was started with. A worker's own options come from a script. */
  public NodeOptions ofMainThread() {
    return parent == null ? this : parent.ofMainThread();
  }

  /** Something for the new program's bindings to find, such as a worker's link to its parent. */
  public NodeOptions attachment(Object attachment) {
    this.attachment = attachment;
    return this;
  }

  public @Nullable Object attachment() {
    return attachment;
  }

  /** Asks, of an error that has unwound a callback and would end the program, whether to go on. */
  public NodeOptions survivor(Predicate<Error> survives) {
    this.survivor = survives;
    return this;
  }

  /** Runs {@code hook} on the program's thread, just before the main script. */
  public NodeOptions onStart(Consumer<NodeInstance> hook) {
    startHooks.add(hook);
    return this;
  }

  /** As {@link #onStart}, and also in the workers and children of a simulated program. */
  public NodeOptions onEveryStart(Consumer<NodeInstance> hook) {
    inheritedHooks.add(hook);
    return onStart(hook);
  }

  void inheritHooksOf(NodeOptions starter) {
    starter.inheritedHooks.forEach(this::onEveryStart);
  }

  /** Gives {@code hook} the exit code on the program's thread, before anything is released. */
  public NodeOptions onExit(IntConsumer hook) {
    exitHooks.add(hook);
    return this;
  }
}
