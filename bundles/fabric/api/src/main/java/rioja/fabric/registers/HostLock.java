package rioja.fabric.registers;

import rioja.fabric.DeviceId;
import rioja.fabric.mport.NoResponseException;
import rioja.fabric.mport.Registers;

/** A switch's host lock. Writing its holder frees it, so no write is repeated without a read. */
public record HostLock(Registers device) {
  /** Takes the lock if it is free. One that this ID left behind counts as taken. */
  public boolean take(DeviceId id) {
    int holder = holder();
    for (int attempts = 0; holder == Csr.LOCK_FREE && attempts < Insistent.ATTEMPTS; attempts++) {
      holder = toggle(id.value());
    }
    return holder == id.value();
  }

  /** Frees the lock if this ID has it. */
  public void release(DeviceId id) {
    int holder = holder();
    for (int attempts = 0; holder == id.value() && attempts < Insistent.ATTEMPTS; attempts++) {
      holder = toggle(holder);
    }
  }

  /** Frees the lock, whoever has it. */
  public void clear() {
    int holder = holder();
    if (holder != Csr.LOCK_FREE) {
      release(new DeviceId(holder));
    }
  }

  private int toggle(int value) {
    try {
      device.write(Csr.HOST_LOCK, value);
      return holder();
    } catch (NoResponseException mayHaveTakenEffect) {
      return holder();
    }
  }

  private int holder() {
    return new Insistent(device).read(Csr.HOST_LOCK) & 0xFFFF;
  }
}
