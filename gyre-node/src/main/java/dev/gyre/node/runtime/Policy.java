package dev.gyre.node.runtime;

import dev.gyre.engine.NodeError;

/** Decides what a program may reach. Every binding that leaves the process asks first. */
@FunctionalInterface
public interface Policy {
  Policy ALLOW_ALL = always(true);

  /** One answer to everything. It is no lambda, which the start-up cache could not hold. */
  static Policy always(boolean answer) {
    return new Policy() {
      @Override
      public boolean allows(Permission permission, String resource) {
        return answer;
      }
    };
  }

  /** What can be asked for, and what the resource then is. */
  enum Permission {
    /** An absolute path, in which {@code ..} and symbolic links are not yet resolved. */
    FILE_READ("FileSystemRead"),
    /** A path, as for {@link #FILE_READ}. */
    FILE_WRITE("FileSystemWrite"),
    /** A numeric {@code address:port}, or the absolute path of a Unix socket. */
    CONNECT("Net"),
    /** An address to bind, as for {@link #CONNECT}. */
    LISTEN("Net"),
    /** An address to bind or send to with UDP, as for {@link #CONNECT}. */
    DATAGRAM("Net"),
    /** A host name. */
    LOOKUP("Net"),
    /** A program to start. */
    CHILD_PROCESS("ChildProcess"),
    /** What belongs to the whole JVM: a signal, a process to signal, a descriptor or a setting. */
    PROCESS("Process"),
    /** The file of a worker. */
    WORKER("WorkerThreads"),
    /** The address that the inspector is to listen on, or "Connect" for a session. */
    INSPECTOR("Inspector"),
    /** The absolute path of a native add-on. */
    ADDON("Addon"),
    /** The name of a fact about the machine or its user. */
    SYSTEM_INFO("SystemInfo");

    private final String nodeName;

    Permission(String nodeName) {
      this.nodeName = nodeName;
    }
  }

  boolean allows(Permission permission, String resource);

  /** Throws {@code ERR_ACCESS_DENIED} unless this is allowed. */
  default void check(Permission permission, String resource) {
    if (!allows(permission, resource)) {
      throw new NodeError(
              "ERR_ACCESS_DENIED",
              "Access to this API has been restricted: "
                  + permission.nodeName
                  + " "
                  + resource
                  + advice(permission, resource))
          .with("permission", permission.nodeName)
          .with("resource", resource);
    }
  }

  /** What a refusal's message ends with. */
  default String advice(Permission permission, String resource) {
    return "";
  }

  /** What this policy keeps track of in order to judge addresses. */
  default AddressBook addresses() {
    return AddressBook.NONE;
  }
}
