package rioja.platform.tls;

import java.security.GeneralSecurityException;
import java.security.cert.CertPathBuilder;
import java.security.cert.CertStore;
import java.security.cert.CertificateException;
import java.security.cert.CollectionCertStoreParameters;
import java.security.cert.PKIXBuilderParameters;
import java.security.cert.TrustAnchor;
import java.security.cert.X509CertSelector;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Collections;
import java.util.Date;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.security.auth.x500.X500Principal;

/**
 * The site's authorities, as of one moment. A certificate from the future passes, since the
 * signature proves that it was issued and so that the clock is behind.
 *
 * @param revoked the {@linkplain #serial serial numbers} of certificates that are shut out
 */
public record Trust(List<X509Certificate> authorities, Instant now, Set<String> revoked) {
  private static final Pattern SUBJECT = Pattern.compile("CN=([\\w/.-]+),OU=(\\w+),O=Rioja");

  public Trust {
    authorities = List.copyOf(authorities);
    revoked = Set.copyOf(revoked);
  }

  public Trust(List<X509Certificate> authorities, Instant now) {
    this(authorities, now, Set.of());
  }

  /** In hex. It is random, and so names one certificate under any CA. */
  public static String serial(X509Certificate certificate) {
    return certificate.getSerialNumber().toString(16);
  }

  public static X500Principal subject(Purpose purpose, String name) {
    return new X500Principal("CN=" + name + ",OU=" + purpose + ",O=Rioja");
  }

  /**
   * The name in a certificate, if it is for this purpose. That proves nothing until it is verified.
   */
  public static String holder(X509Certificate certificate, Purpose purpose)
      throws CertificateException {
    Matcher subject = SUBJECT.matcher(certificate.getSubjectX500Principal().getName());
    if (!subject.matches() || !subject.group(2).equals(purpose.toString())) {
      throw new CertificateException(
          "the certificate was not issued with 'rioja pki issue " + purpose + "'");
    }
    return subject.group(1);
  }

  /** Checks a chain, whose first certificate is the holder's, and gives the holder's name. */
  public String verify(List<X509Certificate> chain, Purpose purpose) throws CertificateException {
    requireIssued(chain);
    if (revoked.contains(serial(chain.get(0)))) {
      throw new CertificateException("the certificate is revoked");
    }
    return holder(chain.get(0), purpose);
  }

  void requireIssued(List<X509Certificate> chain) throws CertificateException {
    X509Certificate own = chain.get(0);
    Instant end = own.getNotAfter().toInstant();
    if (now.isAfter(end)) {
      throw new CertificateException("the certificate expired at " + end);
    }
    X509CertSelector target = new X509CertSelector();
    target.setCertificate(own);
    try {
      PKIXBuilderParameters rules =
          new PKIXBuilderParameters(
              authorities.stream()
                  .map(each -> new TrustAnchor(each, null))
                  .collect(Collectors.toSet()),
              target);
      rules.setRevocationEnabled(false);
      rules.addCertStore(
          CertStore.getInstance("Collection", new CollectionCertStoreParameters(chain)));
      rules.setDate(Date.from(Collections.max(List.of(now, own.getNotBefore().toInstant()))));
      CertPathBuilder.getInstance("PKIX").build(rules);
    } catch (GeneralSecurityException e) {
      throw new CertificateException("the certificate is not from this site's CA", e);
    }
  }
}
