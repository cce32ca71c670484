package rioja.cli;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;
import rioja.client.Context;
import rioja.client.Contexts;
import rioja.client.Https;
import rioja.client.Login;
import rioja.client.RiojaClient;
import rioja.http.documents.Problem.Kind;
import rioja.packaging.Authority;
import rioja.platform.tls.Credentials;

/** The options that say which region a command is for, and how it gets in. */
public final class Connection {
  private static final int TOKEN_BYTES = 4096;
  private static final int CA_BYTES = 64 * 1024;

  private final Map<String, String> environment;

  @Option(
      names = "--context",
      paramLabel = "NAME",
      scope = ScopeType.INHERIT,
      description = "One that 'rioja login' saved, or lab. Default: RIOJA_CONTEXT, or the current.")
  private @Nullable String context;

  @Option(
      names = "--api",
      paramLabel = "URLS",
      scope = ScopeType.INHERIT,
      description = "Boards' addresses, with commas between. Default: RIOJA_API, or the context's.")
  private @Nullable String api;

  @Option(
      names = "--etcd",
      paramLabel = "URLS",
      scope = ScopeType.INHERIT,
      description =
          "In place of --api: etcd's members, which list the boards. Default: RIOJA_ETCD.")
  private @Nullable String etcd;

  @Option(
      names = "--token-file",
      paramLabel = "FILE",
      scope = ScopeType.INHERIT,
      description = "Holds the API token. Default: RIOJA_TOKEN, or the context's.")
  private @Nullable Path tokenFile;

  @Option(
      names = "--ca",
      paramLabel = "FILE",
      scope = ScopeType.INHERIT,
      description = "The site's ca.pem. Default: RIOJA_CA, or the context's.")
  private @Nullable String ca;

  @Option(
      names = "--credentials",
      paramLabel = "DIR",
      scope = ScopeType.INHERIT,
      description = "For --etcd: what 'rioja pki issue client' wrote. Default: RIOJA_CREDENTIALS.")
  private @Nullable String credentials;

  Connection(Map<String, String> environment) {
    this.environment = environment;
  }

  public Contexts contexts() {
    return new Contexts(Context.home(environment));
  }

  /**
   * The token and the CA for boards that are named by address. A saved token is never sent to
   * those. With no token given, that of the first admin goes to boards of its own CA.
   */
  public Login login(List<URI> addresses) {
    Authority site = Authority.in(Authority.directoryIn(Context.home(environment)));
    if (token().isEmpty()
        && authorities().isEmpty()
        && Files.exists(site.rootTokenFile())
        && addresses.stream().allMatch(address -> "https".equals(address.getScheme()))) {
      return new Login(
          TextFiles.read(site.rootTokenFile(), TOKEN_BYTES).strip(),
          TextFiles.read(site.trustFile(), CA_BYTES));
    }
    return givenLogin();
  }

  private Login givenLogin() {
    String advice = "a board needs a token: give --token-file, or set RIOJA_TOKEN";
    Optional<String> authorities =
        authorities()
            .or(
                () ->
                    Optional.of(contextName())
                        .filter(contexts()::has)
                        .map(name -> contexts().load(name).login().ca()));
    return new Login(
        token().orElseThrow(() -> Kind.BAD_INPUT.because(advice)), authorities.orElse(null));
  }

  /** A region of the current context, or else the first region of the context of that name. */
  public RiojaClient elsewhere(String name) {
    List<String> regions = contexts().has(contextName()) ? saved().regions() : List.of();
    if (regions.contains(name)) {
      return RiojaClient.of(saved(), name);
    }
    if (!contexts().has(name)) {
      throw Kind.NOT_FOUND.because(
          "'%s' is neither a saved context nor one of the regions %s".formatted(name, regions));
    }
    return RiojaClient.of(contexts().load(name));
  }

  /** The members that {@code --etcd} names. */
  public Optional<List<URI>> etcd() {
    return Optional.ofNullable(etcd).map(Connection::addresses);
  }

  public static List<URI> addresses(String list) {
    return Stream.of(list.split(",", -1)).map(Arguments::address).toList();
  }

  RiojaClient client(@Nullable String region) {
    Optional<RiojaClient> addressed = addressed();
    if (addressed.isPresent() && region != null) {
      throw Kind.BAD_INPUT.because("the addresses fix the region; leave out --region");
    }
    return addressed.orElseGet(
        () -> region == null ? RiojaClient.of(saved()) : RiojaClient.of(saved(), region));
  }

  private Optional<RiojaClient> addressed() {
    if (Stream.of(api, etcd, context).filter(Objects::nonNull).count() > 1) {
      throw Kind.BAD_INPUT.because("give either --api, --etcd or --context");
    }
    return context == null ? byAddress() : Optional.empty();
  }

  private Optional<RiojaClient> byAddress() {
    Optional<String> boards = etcd == null ? given(api, "RIOJA_API") : Optional.empty();
    return boards
        .map(Connection::addresses)
        .map(list -> RiojaClient.of(list, login(list)))
        .or(
            () ->
                given(etcd, "RIOJA_ETCD")
                    .map(list -> RiojaClient.throughEtcd(addresses(list), toEtcd(), givenLogin())));
  }

  private Context saved() {
    Context saved = contexts().load(contextName());
    return new Context(
        saved.boards(),
        new Login(token().orElse(saved.login().token()), authorities().orElse(saved.login().ca())));
  }

  private String contextName() {
    return given(context, "RIOJA_CONTEXT").orElseGet(contexts()::current);
  }

  private Https toEtcd() {
    return credentials().map(Arguments::credentials).map(Https::toEtcd).orElse(Https.NONE);
  }

  private Optional<Path> credentials() {
    return given(credentials, "RIOJA_CREDENTIALS").map(Path::of);
  }

  private Optional<String> authorities() {
    return given(ca, "RIOJA_CA")
        .map(Path::of)
        .or(() -> credentials().map(own -> own.resolve(Credentials.AUTHORITIES)))
        .map(file -> TextFiles.read(file, CA_BYTES));
  }

  private Optional<String> token() {
    return Optional.ofNullable(tokenFile)
        .map(file -> TextFiles.read(file, TOKEN_BYTES).replace("\uFEFF", ""))
        .or(() -> given(null, "RIOJA_TOKEN"))
        .map(String::strip);
  }

  private Optional<String> given(@Nullable String option, String variable) {
    return Optional.ofNullable(option)
        .or(() -> Optional.ofNullable(environment.get(variable)).filter(value -> !value.isEmpty()));
  }
}
