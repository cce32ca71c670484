package rioja.platform.tls;

import java.util.Locale;

/**
 * What a certificate is for. It stands in the subject's OU, so that one sort cannot pose as
 * another.
 */
public enum Purpose {
  BOARD,
  ETCD,
  /** Signs releases. */
  RELEASE,
  /** A tool that talks to etcd. */
  CLIENT;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
