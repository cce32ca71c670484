package rioja.cluster.access;

import java.util.List;
import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/** The region's users. Each board keeps a copy, so only a change needs etcd. */
@ProviderType
public interface Accounts {
  Optional<Caller> identify(String token);

  /** In the order of their names. */
  List<Account> all();

  /** Refuses a name that is taken. */
  Account add(UserName name, UserRole role);

  Account setRole(UserName name, UserRole role);

  /** Its tokens go with it. */
  Account remove(UserName name);

  NewToken createToken(UserName name, String label);

  /** Gives the account that held the token, as it now is. */
  Account revoke(String tokenId);

  /** Takes a backup's users, unless the region has ever had some: what was revoked must stay so. */
  void restore(List<Account> saved);
}
