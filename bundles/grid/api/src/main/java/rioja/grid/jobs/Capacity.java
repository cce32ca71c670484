package rioja.grid.jobs;

/**
 * What an agency has, or what each part of a job demands of one.
 *
 * @param speed of one core, in millions of rounds a second of the agency's own test
 */
public record Capacity(int cores, int memoryMiB, int speed) {
  /** What a job demands unless it says otherwise. */
  public static final Capacity LEAST = new Capacity(1, 0, 0);

  public Capacity {
    if (cores < 0 || memoryMiB < 0 || speed < 0) {
      throw new IllegalArgumentException("cores, memory and speed cannot be negative");
    }
  }

  public boolean covers(Capacity demand) {
    return cores >= demand.cores && memoryMiB >= demand.memoryMiB && speed >= demand.speed;
  }

  /** What is left once a part has taken its demand. */
  public Capacity minus(Capacity demand) {
    return new Capacity(
        Math.max(0, cores - demand.cores), Math.max(0, memoryMiB - demand.memoryMiB), speed);
  }

  /** The speed of all cores together, which is what a region adds up. */
  public long power() {
    return (long) cores * speed;
  }
}
