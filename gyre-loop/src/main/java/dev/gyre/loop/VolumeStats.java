package dev.gyre.loop;

/**
 * What {@code statfs} tells of a mounted file system. A number that is not known is 0.
 *
 * @param type the kernel's number for this kind of file system
 * @param blockSize the size of a block in bytes
 * @param blocks all blocks
 * @param freeBlocks the blocks not in use
 * @param availableBlocks the free blocks that an ordinary user may take
 * @param files all inodes
 * @param freeFiles the inodes not in use
 */
public record VolumeStats(
    long type,
    long blockSize,
    long blocks,
    long freeBlocks,
    long availableBlocks,
    long files,
    long freeFiles) {}
