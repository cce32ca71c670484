package rioja.http.documents;

import rioja.fabric.ChassisName;

/**
 * A chassis whose primary gave no answer.
 *
 * @param stale whether older data stands in: its standby's copy, or what it last published
 */
public record Silence(ChassisName chassis, String reason, boolean stale) {}
