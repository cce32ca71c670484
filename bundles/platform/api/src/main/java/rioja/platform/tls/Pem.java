package rioja.platform.tls;

import java.io.ByteArrayInputStream;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keys and certificates as text. Whatever stands between the blocks is skipped. */
public final class Pem {
  private static final String CERTIFICATE = "CERTIFICATE";
  private static final String KEY = "PRIVATE KEY";

  private Pem() {}

  /** At least one certificate. */
  public static List<X509Certificate> certificates(String text) throws GeneralSecurityException {
    List<X509Certificate> certificates = new ArrayList<>();
    for (byte[] block : blocks(text, CERTIFICATE)) {
      certificates.add(
          (X509Certificate)
              CertificateFactory.getInstance("X.509")
                  .generateCertificate(new ByteArrayInputStream(block)));
    }
    return certificates;
  }

  public static PrivateKey key(String text) throws GeneralSecurityException {
    return KeyFactory.getInstance("EC")
        .generatePrivate(new PKCS8EncodedKeySpec(blocks(text, KEY).get(0)));
  }

  public static String of(X509Certificate certificate) throws CertificateException {
    return block(CERTIFICATE, certificate.getEncoded());
  }

  public static String of(PrivateKey key) {
    return block(KEY, key.getEncoded());
  }

  private static String block(String label, byte[] content) {
    String body = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(content);
    return "-----BEGIN " + label + "-----\n" + body + "\n-----END " + label + "-----\n";
  }

  private static List<byte[]> blocks(String text, String label) throws GeneralSecurityException {
    Matcher block = Pattern.compile("-----BEGIN " + label + "-----([^-]*)-----END").matcher(text);
    try {
      List<byte[]> blocks =
          block.results().map(found -> Base64.getMimeDecoder().decode(found.group(1))).toList();
      if (!blocks.isEmpty()) {
        return blocks;
      }
    } catch (IllegalArgumentException e) {
      throw new GeneralSecurityException("a " + label + " block is damaged", e);
    }
    throw new GeneralSecurityException("there is no whole " + label + " block");
  }
}
