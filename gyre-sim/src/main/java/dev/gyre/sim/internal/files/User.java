package dev.gyre.sim.internal.files;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.nio.NioProcesses;
import dev.gyre.loop.spi.ProcessBackend;
import java.util.List;

/** Whose rights a simulated program has over files. */
record User(long uid, long gid, List<Long> groups, int umask) {
  static final int READ = 4;
  static final int WRITE = 2;
  static final int EXECUTE = 1;

  static User ofProcess() {
    ProcessBackend process = new NioProcesses();
    try {
      return new User(
          process.id(ProcessBackend.Identity.EUID),
          process.id(ProcessBackend.Identity.EGID),
          process.groups(),
          process.umask());
    } catch (SystemException notLinux) {
      return new User(0, 0, List.of(), 022);
    }
  }

  void require(Inode inode, int rights) {
    if ((rights & ~rightsTo(inode)) != 0) {
      throw FileTree.error(ErrorCode.EACCES);
    }
  }

  void requireOwner(Inode inode) {
    if (uid != 0 && uid != inode.uid) {
      throw FileTree.error(ErrorCode.EPERM);
    }
  }

  private int rightsTo(Inode inode) {
    int mode = inode.permissions;
    if (uid == 0) {
      return READ | WRITE | (inode.isDirectory() || (mode & 0111) != 0 ? EXECUTE : 0);
    } else if (uid == inode.uid) {
      return mode >> 6 & 7;
    }
    return gid == inode.gid || groups.contains(inode.gid) ? mode >> 3 & 7 : mode & 7;
  }
}
