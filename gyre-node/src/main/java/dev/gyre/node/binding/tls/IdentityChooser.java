package dev.gyre.node.binding.tls;

import java.net.Socket;
import java.security.Principal;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.X509ExtendedKeyManager;
import org.jspecify.annotations.Nullable;

/**
 * Offers the identity that has the wanted type of key; that type is its alias. Unlike the JDK's
 * managers, and like OpenSSL, it does so whichever issuers the peer says it knows.
 */
final class IdentityChooser extends X509ExtendedKeyManager {
  private final Map<String, Identity> byKeyType = new HashMap<>();
  private final Consumer<SSLEngine> onServing;

  IdentityChooser(List<Identity> identities, Consumer<SSLEngine> onServing) {
    this.onServing = onServing;
    identities.forEach(identity -> byKeyType.put(identity.key().getAlgorithm(), identity));
  }

  private @Nullable String choose(String... keyTypes) {
    return Arrays.stream(keyTypes).filter(byKeyType::containsKey).findFirst().orElse(null);
  }

  @Override
  public @Nullable String chooseEngineClientAlias(
      String[] keyTypes, Principal[] issuers, SSLEngine engine) {
    return choose(keyTypes);
  }

  @Override
  public @Nullable String chooseEngineServerAlias(
      String keyType, Principal[] issuers, SSLEngine engine) {
    onServing.accept(engine);
    return choose(keyType);
  }

  @Override
  public @Nullable String chooseClientAlias(String[] keyTypes, Principal[] issuers, Socket socket) {
    return choose(keyTypes);
  }

  @Override
  public @Nullable String chooseServerAlias(String keyType, Principal[] issuers, Socket socket) {
    return choose(keyType);
  }

  @Override
  public String[] getClientAliases(String keyType, Principal[] issuers) {
    return byKeyType.keySet().stream().filter(keyType::equals).toArray(String[]::new);
  }

  @Override
  public String[] getServerAliases(String keyType, Principal[] issuers) {
    return getClientAliases(keyType, issuers);
  }

  @Override
  public X509Certificate @Nullable [] getCertificateChain(String alias) {
    Identity identity = byKeyType.get(alias);
    return identity == null ? null : identity.chain().toArray(X509Certificate[]::new);
  }

  @Override
  public @Nullable PrivateKey getPrivateKey(String alias) {
    Identity identity = byKeyType.get(alias);
    return identity == null ? null : identity.key();
  }
}
