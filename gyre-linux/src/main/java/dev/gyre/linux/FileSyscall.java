package dev.gyre.linux;

import static dev.gyre.linux.CFunction.returningInt;
import static dev.gyre.linux.CFunction.returningLong;
import static dev.gyre.linux.CFunction.returningPointer;

/** The C library's file functions. */
final class FileSyscall {
  static final CFunction ACCESS = returningInt("access");
  static final CFunction CHOWN = returningInt("chown");
  static final CFunction CLOSE = returningInt("close");
  static final CFunction EVENTFD = returningInt("eventfd");
  static final CFunction FCHMOD = returningInt("fchmod");
  static final CFunction FCHMODAT = returningInt("fchmodat");
  static final CFunction FCHOWN = returningInt("fchown");
  static final CFunction FDATASYNC = returningInt("fdatasync");
  static final CFunction FSYNC = returningInt("fsync");
  static final CFunction FTRUNCATE = returningInt("ftruncate");
  static final CFunction FUTIMENS = returningInt("futimens");
  static final CFunction GETDENTS64 = returningLong("getdents64");
  static final CFunction INOTIFY_ADD_WATCH = returningInt("inotify_add_watch");
  static final CFunction INOTIFY_INIT1 = returningInt("inotify_init1");
  static final CFunction INOTIFY_RM_WATCH = returningInt("inotify_rm_watch");
  static final CFunction IOCTL = returningInt("ioctl");
  static final CFunction LCHOWN = returningInt("lchown");
  static final CFunction LINK = returningInt("link");
  static final CFunction LSEEK = returningLong("lseek");
  static final CFunction MKDIR = returningInt("mkdir");
  static final CFunction MKDTEMP = returningPointer("mkdtemp");
  static final CFunction MKOSTEMP = returningInt("mkostemp");
  static final CFunction OPEN = returningInt("open");
  static final CFunction POLL = returningInt("poll");
  static final CFunction PREAD = returningLong("pread");
  static final CFunction PWRITE = returningLong("pwrite");
  static final CFunction READ = returningLong("read");
  static final CFunction READLINK = returningLong("readlink");
  static final CFunction REALPATH = returningPointer("realpath");
  static final CFunction RENAME = returningInt("rename");
  static final CFunction RMDIR = returningInt("rmdir");
  static final CFunction SENDFILE = returningLong("sendfile");
  static final CFunction STATFS = returningInt("statfs");
  static final CFunction STATX = returningInt("statx");
  static final CFunction SYMLINK = returningInt("symlink");
  static final CFunction UNLINK = returningInt("unlink");
  static final CFunction UTIMENSAT = returningInt("utimensat");
  static final CFunction WRITE = returningLong("write");

  private FileSyscall() {}
}
