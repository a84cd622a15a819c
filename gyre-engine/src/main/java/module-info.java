/** What Gyre asks of a JavaScript engine. Start at {@link dev.gyre.engine.EngineProvider}. */
module dev.gyre.engine {
  requires transitive org.jspecify;

  exports dev.gyre.engine;

  uses dev.gyre.engine.EngineProvider;
}
