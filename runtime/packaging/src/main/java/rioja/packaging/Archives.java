package rioja.packaging;

import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateFactory;
import java.time.LocalDateTime;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import jdk.security.jarsigner.JarSigner;
import rioja.launcher.api.Flash;
import rioja.platform.tls.KeyChain;

/** Reads and writes jars. The same entries always give the same bytes, but for a signature. */
public final class Archives {
  static final LocalDateTime TIME = LocalDateTime.of(2026, 1, 1, 0, 0);

  private Archives() {}

  /** The files in a jar, in their order. */
  public static Map<String, byte[]> read(Path jar) throws IOException {
    Map<String, byte[]> entries = new LinkedHashMap<>();
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      for (ZipEntry entry : zip.stream().filter(each -> !each.isDirectory()).toList()) {
        entries.put(entry.getName(), zip.getInputStream(entry).readAllBytes());
      }
    }
    return entries;
  }

  /** Compresses nothing, as a release is made of jars. */
  public static Path write(Map<String, byte[]> entries, Path jar) throws IOException {
    try (ZipOutputStream out =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(jar)))) {
      for (Map.Entry<String, byte[]> each : entries.entrySet()) {
        CRC32 checksum = new CRC32();
        checksum.update(each.getValue());
        ZipEntry entry = new ZipEntry(each.getKey());
        entry.setMethod(ZipEntry.STORED);
        entry.setTimeLocal(TIME);
        entry.setSize(each.getValue().length);
        entry.setCrc(checksum.getValue());
        out.putNextEntry(entry);
        out.write(each.getValue());
      }
    }
    return jar;
  }

  /** The files under a folder, by their paths in it. */
  static Map<String, byte[]> filesIn(Path folder) throws IOException {
    Map<String, byte[]> entries = new TreeMap<>();
    try (Stream<Path> all = Files.walk(folder)) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        entries.put(folder.relativize(file).toString(), Files.readAllBytes(file));
      }
    }
    return entries;
  }

  public static void compress(Map<String, byte[]> entries, Path zip) throws IOException {
    try (ZipOutputStream out =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(zip)))) {
      for (Map.Entry<String, byte[]> each : entries.entrySet()) {
        ZipEntry entry = new ZipEntry(each.getKey());
        entry.setTimeLocal(TIME);
        out.putNextEntry(entry);
        out.write(each.getValue());
      }
    }
  }

  /** Copies a bundle under another version, which a board takes for new code. */
  public static Path restamp(Path bundle, String version, Path copy) throws IOException {
    Map<String, byte[]> entries = read(bundle);
    Manifest manifest =
        new Manifest(
            new ByteArrayInputStream(entries.getOrDefault(JarFile.MANIFEST_NAME, new byte[0])));
    manifest.getMainAttributes().putValue("Bundle-Version", version);
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    manifest.write(text);
    entries.put(JarFile.MANIFEST_NAME, text.toByteArray());
    return write(entries, copy);
  }

  /** Writes a signed jar, in one step. */
  public static Path sign(Map<String, byte[]> entries, KeyChain signer, Path jar)
      throws IOException {
    Path plain = Files.createTempFile("rioja", ".jar");
    try {
      return sign(write(entries, plain), signer, jar);
    } finally {
      Files.delete(plain);
    }
  }

  /** Signs a jar as it is packed. The result may replace it. */
  public static Path sign(Path plain, KeyChain signer, Path jar) throws IOException {
    try (ZipFile unsigned = new ZipFile(plain.toFile())) {
      ByteArrayOutputStream signed = new ByteArrayOutputStream();
      new JarSigner.Builder(
              signer.key(),
              CertificateFactory.getInstance("X.509").generateCertPath(signer.chain()))
          .digestAlgorithm("SHA-256")
          .signerName("RIOJA")
          .build()
          .sign(unsigned, signed);
      Flash.DEVICE.write(jar, signed.toByteArray());
      return jar;
    } catch (GeneralSecurityException e) {
      throw new IOException("cannot sign: " + e.getMessage(), e);
    }
  }
}
