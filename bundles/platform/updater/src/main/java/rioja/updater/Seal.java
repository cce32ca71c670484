package rioja.updater;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.security.CodeSigner;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import rioja.launcher.api.ReleaseManifest;
import rioja.platform.tls.Purpose;
import rioja.platform.tls.Trust;

/** An archive's signed manifest without its files: a jar that a board can verify and pass on. */
final class Seal {
  static final String FILE = "seal.jar";

  private static final Pattern SIGNING =
      Pattern.compile("META-INF/(MANIFEST\\.MF|[A-Z0-9_-]+\\.(SF|EC))");
  private static final int MOST_BYTES = 1024 * 1024;

  private Seal() {}

  static boolean includes(String entry) {
    return entry.equals(ReleaseManifest.FILE) || SIGNING.matcher(entry).matches();
  }

  static byte[] cutFrom(ZipFile archive) throws IOException {
    ByteArrayOutputStream seal = new ByteArrayOutputStream();
    int room = MOST_BYTES;
    try (ZipOutputStream out = new ZipOutputStream(seal)) {
      for (ZipEntry entry : archive.stream().filter(each -> includes(each.getName())).toList()) {
        byte[] content = archive.getInputStream(entry).readNBytes(room + 1);
        room -= content.length;
        if (room < 0) {
          throw new IOException("its manifest and signature are larger than the limit of 1 MiB");
        }
        out.putNextEntry(new ZipEntry(entry.getName()));
        out.write(content);
      }
    }
    return seal.toByteArray();
  }

  /** The manifest, if a release signer of this site has signed it. */
  static ReleaseManifest verify(Path seal, Trust trust) throws IOException {
    try (JarFile jar = new JarFile(seal.toFile(), true)) {
      JarEntry entry = jar.getJarEntry(ReleaseManifest.FILE);
      if (entry == null) {
        throw new IOException("it has no " + ReleaseManifest.FILE + "; see 'rioja release build'");
      }
      // The signers are known only once the entry has been read to its end.
      byte[] json = jar.getInputStream(entry).readNBytes(MOST_BYTES);
      CodeSigner[] signers = entry.getCodeSigners();
      if (signers == null) {
        throw new IOException("it is not signed");
      }
      trust.verify(
          signers[0].getSignerCertPath().getCertificates().stream()
              .map(X509Certificate.class::cast)
              .toList(),
          Purpose.RELEASE);
      return ReleaseManifest.parse(json);
    } catch (SecurityException e) {
      throw new IOException("it was altered after it was signed (" + e.getMessage() + ")", e);
    } catch (CertificateException e) {
      throw new IOException("its signer is refused: " + e.getMessage(), e);
    }
  }
}
