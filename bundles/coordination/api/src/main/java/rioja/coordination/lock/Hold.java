package rioja.coordination.lock;

/**
 * A lock that was granted. It lapses unless it is {@linkplain Locks#renew renewed}.
 *
 * @param validMillis for how long nobody else can get it, counted from when this answer was made.
 *     Counting from when the question was sent is always safe
 */
public record Hold(Claim claim, Fence fence, long validMillis) {}
