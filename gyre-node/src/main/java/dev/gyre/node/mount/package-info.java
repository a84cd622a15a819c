/** Shows folders of jars and other file systems to a program as ordinary files. */
@NullMarked
package dev.gyre.node.mount;

import org.jspecify.annotations.NullMarked;
