package dev.gyre.bench;

import com.caoccao.javet.exceptions.JavetException;
import com.caoccao.javet.interop.NodeRuntime;
import com.caoccao.javet.interop.V8Host;
import com.caoccao.javet.values.reference.V8ValueObject;
import java.nio.file.Path;

/** Javet's Node runtime, which runs on its caller's thread. */
final class JavetPeer implements EmbeddingWork.Embedded {
  private final NodeRuntime runtime;
  private final V8ValueObject module;

  JavetPeer(Path folder) {
    try {
      runtime = V8Host.getNodeInstance().createV8Runtime();
      runtime.getGlobalObject().set("file", folder.resolve("embedded.js").toString());
      module = runtime.getExecutor("process.env.NODE_ENV = 'production'; require(file)").execute();
    } catch (JavetException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public Object call(String function, Object argument) {
    try {
      return module.invokeObject(function, argument);
    } catch (JavetException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void close() {
    try {
      module.close();
      runtime.close();
    } catch (JavetException e) {
      throw new IllegalStateException(e);
    }
  }
}
