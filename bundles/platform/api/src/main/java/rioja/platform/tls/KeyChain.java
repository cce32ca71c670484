package rioja.platform.tls;

import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.List;

/** A private key with its certificate, which comes first in the chain. */
public record KeyChain(PrivateKey key, List<X509Certificate> chain) {
  public KeyChain {
    chain = List.copyOf(chain);
  }

  public static KeyChain parse(String pem) throws GeneralSecurityException {
    return new KeyChain(Pem.key(pem), Pem.certificates(pem));
  }

  public X509Certificate certificate() {
    return chain.get(0);
  }

  public Instant start() {
    return certificate().getNotBefore().toInstant();
  }

  public Instant end() {
    return certificate().getNotAfter().toInstant();
  }

  @Override
  public String toString() {
    return certificate().getSubjectX500Principal().getName();
  }
}
