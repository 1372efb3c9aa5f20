/** The command that `doctor` sends through an installed hook. The hook always blocks it, after a dry run of the gate. */
export const PROBE_COMMAND = "gatehouse-doctor-probe";

export const PROBE_BLOCKED = "Gatehouse blocked its own probe, as it should.";
