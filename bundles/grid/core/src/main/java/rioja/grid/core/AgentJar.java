package rioja.grid.core;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSigner;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import rioja.cluster.store.Blob;
import rioja.grid.agent.Agent;
import rioja.grid.agent.Checkpoint;
import rioja.grid.jobs.AgentInfo;
import rioja.grid.jobs.AgentName;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;
import rioja.platform.tls.Purpose;
import rioja.platform.tls.Trust;

/**
 * Checks an agent's jar. The manager does before it stores one, and each agency before it installs
 * it.
 */
public final class AgentJar {
  private static final Pattern SIGNATURE = Pattern.compile("META-INF/[^/]+\\.(SF|EC|RSA|DSA)");
  private static final long MOST_UNPACKED_BYTES = 64L * 1024 * 1024;

  private AgentJar() {}

  /** Refuses it as bad input unless a release signer of this site has signed every file in it. */
  public static AgentInfo verify(byte[] jar, Trust trust) {
    if (jar.length > Checkpoint.MOST_BYTES) {
      throw refusal("it is larger than the limit of %d MiB".formatted(Checkpoint.MOST_BYTES >> 20));
    }
    try {
      // Felix reads a jar by its directory, so a stream, which does not, could be shown other
      // files.
      Path file = Files.write(Files.createTempFile("agent", ".jar"), jar);
      try (JarFile opened = new JarFile(file.toFile(), true)) {
        requireSigned(opened, trust);
        return describe(requireNonNull(opened.getManifest()).getMainAttributes(), jar);
      } finally {
        Files.delete(file);
      }
    } catch (SecurityException altered) {
      throw refusal("it was altered after it was signed (" + altered.getMessage() + ")");
    } catch (CertificateException stranger) {
      throw refusal("its signer is refused: " + stranger.getMessage());
    } catch (IOException | IllegalArgumentException unusable) {
      throw refusal(String.valueOf(unusable.getMessage()));
    }
  }

  private static void requireSigned(JarFile jar, Trust trust)
      throws IOException, CertificateException {
    Set<CodeSigner> signers = new HashSet<>();
    long room = MOST_UNPACKED_BYTES;
    for (JarEntry entry :
        jar.stream()
            .filter(each -> !each.isDirectory() && !SIGNATURE.matcher(each.getName()).matches())
            .toList()) {
      // The signers are known only once the entry has been read to its end.
      room -= jar.getInputStream(entry).readNBytes((int) room + 1).length;
      if (room < 0) {
        throw new IOException(
            "it unpacks to more than %d MiB".formatted(MOST_UNPACKED_BYTES >> 20));
      }
      if (entry.getCodeSigners() == null) {
        throw new IOException("it is not signed; see `rioja agent sign`");
      }
      signers.add(entry.getCodeSigners()[0]);
    }
    if (signers.isEmpty()) {
      throw new IOException("it is empty");
    }
    for (CodeSigner signer : signers) {
      trust.verify(
          signer.getSignerCertPath().getCertificates().stream()
              .map(X509Certificate.class::cast)
              .toList(),
          Purpose.RELEASE);
    }
  }

  private static AgentInfo describe(Attributes manifest, byte[] jar) throws IOException {
    for (String header :
        List.of(Agent.NAME_HEADER, Agent.CLASS_HEADER, "Bundle-SymbolicName", "Bundle-Version")) {
      if (manifest.getValue(header) == null) {
        throw new IOException("its manifest lacks " + header);
      }
    }
    if (manifest.getValue("Export-Package") != null) {
      throw new IOException("it exports packages, to which other bundles could then be wired");
    }
    return new AgentInfo(
        new AgentName(manifest.getValue(Agent.NAME_HEADER).strip()),
        manifest.getValue("Bundle-Version").strip(),
        Blob.digest(jar),
        jar.length);
  }

  private static RefusedException refusal(String why) {
    return new RefusedException(Reason.BAD_INPUT, "the agent is refused: " + why);
  }
}
