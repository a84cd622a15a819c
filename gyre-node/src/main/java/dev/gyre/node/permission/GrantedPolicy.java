package dev.gyre.node.permission;

import dev.gyre.node.mount.Mounts;
import dev.gyre.node.runtime.AddressBook;
import dev.gyre.node.runtime.Policy;

/** Allows what was granted, and reading what is mounted. One program and its workers share it. */
public final class GrantedPolicy implements Policy {
  private final Grants grants;
  private final Mounts mounts;
  private final GrantedAddresses addresses;

  public GrantedPolicy(Grants grants, Mounts mounts) {
    this.grants = grants.copy();
    this.mounts = mounts;
    this.addresses = new GrantedAddresses(this.grants);
  }

  @Override
  public boolean allows(Permission permission, String resource) {
    if (grants.unlimited.contains(permission)) {
      return true;
    }
    return switch (permission) {
      case FILE_READ -> mounts.holds(resource) || grants.readable.holdsTarget(resource);
      case FILE_WRITE -> grants.writable.holdsNameAndTarget(resource);
      case CONNECT, LISTEN, DATAGRAM -> addresses.allows(permission, resource);
      case LOOKUP -> addresses.allowsLookup(Endpoint.canonical(resource));
      default -> false;
    };
  }

  @Override
  public AddressBook addresses() {
    return addresses;
  }
}
