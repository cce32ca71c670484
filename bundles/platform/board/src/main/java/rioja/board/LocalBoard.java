package rioja.board;

import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;
import rioja.platform.Board;
import rioja.platform.BoardName;
import rioja.platform.tls.Credentials;
import rioja.platform.tls.Purpose;
import rioja.platform.tls.Trust;

/** A board whose local files lie in one directory. */
@Component(configurationPid = "rioja.board", configurationPolicy = ConfigurationPolicy.REQUIRE)
@Designate(ocd = LocalBoard.Config.class)
public final class LocalBoard implements Board {
  @ObjectClassDefinition(name = "Rioja board")
  @interface Config {
    @AttributeDefinition(description = "This board's name, such as c0/ctl0.")
    String name();

    @AttributeDefinition(description = "The directory for files that must survive a power cut.")
    String data();

    @AttributeDefinition(
        required = false,
        description = "The directory that 'rioja pki issue board' wrote.")
    String credentials() default "";
  }

  private final BoardName name;
  private final DataDirectory files;
  private final Optional<Credentials> credentials;

  @Activate
  public LocalBoard(Config config) {
    this(
        new BoardName(Objects.requireNonNull(config.name(), "rioja.board needs 'name'")),
        Path.of(Objects.requireNonNull(config.data(), "rioja.board needs 'data'")),
        Optional.of(config.credentials())
            .filter(named -> !named.isEmpty())
            .map(Path::of)
            .map(Credentials::in));
  }

  public LocalBoard(BoardName name, Path data, Optional<Credentials> credentials) {
    this.name = name;
    this.files = new DataDirectory(data);
    this.credentials = credentials;
    credentials
        .map(Credentials::identity)
        .filter(
            own ->
                !own.certificate()
                    .getSubjectX500Principal()
                    .equals(Trust.subject(Purpose.BOARD, name.text())))
        .ifPresent(
            own -> {
              throw new IllegalArgumentException(
                  "the certificate is not for " + name + " but for " + own);
            });
  }

  @Override
  public Optional<Credentials> credentials() {
    return credentials;
  }

  @Override
  public BoardName name() {
    return name;
  }

  @Override
  public Optional<byte[]> load(String file) {
    return files.load(file);
  }

  @Override
  public void save(String file, byte[] content) {
    files.save(file, content);
  }
}
