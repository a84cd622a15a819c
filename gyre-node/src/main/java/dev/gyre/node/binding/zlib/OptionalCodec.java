package dev.gyre.node.binding.zlib;

import dev.gyre.engine.NodeError;
import java.util.function.Supplier;

/** The codecs whose libraries an application must ask for. */
enum OptionalCodec {
  BROTLI(
      "Brotli",
      "com.aayushatharva.brotli4j:brotli4j",
      "com/aayushatharva/brotli4j/Brotli4jLoader.class"),
  ZSTANDARD("Zstandard", "com.github.luben:zstd-jni", "com/github/luben/zstd/Zstd.class");

  private final String title;
  private final String artifact;
  private final String resource;

  OptionalCodec(String title, String artifact, String resource) {
    this.title = title;
    this.artifact = artifact;
    this.resource = resource;
  }

  boolean isPresent() {
    return OptionalCodec.class.getClassLoader().getResource(resource) != null;
  }

  Codec open(Supplier<Codec> opener) {
    try {
      return opener.get();
    } catch (NoClassDefFoundError missing) {
      if (isPresent()) {
        throw missing;
      }
      throw new NodeError(
          "ERR_NOT_SUPPORTED", title + " needs " + artifact + " on the class path.");
    }
  }
}
