package rioja.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import rioja.http.documents.Problem.Kind;
import rioja.lab.hub.LabFiles;
import rioja.platform.tls.Credentials;
import rioja.platform.tls.KeyChain;
import rioja.platform.tls.Purpose;
import rioja.platform.tls.Trust;

/** The credentials that sign a release or an agent. */
public final class SignerOption {
  @Option(
      names = "--signer",
      paramLabel = "DIR",
      description = "What 'rioja pki issue release' wrote. Default: the lab's signer.")
  private @Nullable Path signer;

  public KeyChain identity(Path home) {
    Path labs = new LabFiles(home).signer();
    if (signer == null && !Files.exists(labs)) {
      throw Kind.BAD_INPUT.because("name a signer with --signer; see 'rioja pki issue release'");
    }
    Credentials credentials = Arguments.credentials(signer == null ? labs : signer);
    try {
      new Trust(credentials.trust().authorities(), Instant.now())
          .verify(credentials.identity().chain(), Purpose.RELEASE);
      return credentials.identity();
    } catch (CertificateException e) {
      throw Kind.BAD_INPUT.because("no board would take this signer: " + e.getMessage());
    }
  }
}
