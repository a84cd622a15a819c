package dev.gyre.node.guest;

import dev.gyre.node.runtime.AddressBook;
import dev.gyre.node.runtime.Policy;

/** Adds to a refusal the method of the builder that would have allowed it. */
record AdvisingPolicy(Policy granted) implements Policy {
  @Override
  public boolean allows(Permission permission, String resource) {
    return granted.allows(permission, resource);
  }

  @Override
  public AddressBook addresses() {
    return granted.addresses();
  }

  @Override
  public String advice(Permission permission, String resource) {
    String method =
        switch (permission) {
          case FILE_READ -> "allowRead";
          case FILE_WRITE -> "allowWrite";
          case CONNECT, LOOKUP -> resource.startsWith("/") ? null : "allowConnect";
          case LISTEN -> resource.startsWith("/") ? null : "allowListen";
          case DATAGRAM -> "allowDatagrams";
          case CHILD_PROCESS -> "allowProcesses";
          case WORKER -> "allowWorkers";
          case SYSTEM_INFO -> "allowSystemInfo";
          case ADDON -> "allowAddons";
          default -> null;
        };
    return method == null
        ? ". An embedded script can never do that."
        : ". NodeRuntime.Builder." + method + "() would allow it.";
  }
}
