package dev.gyre.node.binding.tls;

import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.List;

/** A private key, and the certificates that vouch for it, its own first. */
record Identity(PrivateKey key, List<X509Certificate> chain) {}
