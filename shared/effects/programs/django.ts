import type { Rule } from "../../contract/rule.ts";
import { C4 } from "../approvals.ts";
import type { Call } from "../call.ts";
import { runInline, runInput } from "../code/run-code.ts";
import { isProjectFile } from "../locations.ts";
import { OPAQUE } from "../opaque.ts";
import type { Family } from "../row.ts";
import type { Argument } from "../words.ts";

const WIPE: Rule = {
  id: "D1.django-flush",
  reason: "It empties the project's database.",
  safer: { advice: "The test runner makes and drops a database of its own.", command: "python3 manage.py test" },
  examples: {
    match: ["python3 manage.py flush --no-input", "django-admin reset_db", "python3 manage.py migrate shop zero"],
    noMatch: ["python3 manage.py test", "python3 manage.py migrate", "python3 manage.py sqlflush"],
  },
};

/** A project's `manage.py` is `django-admin` with its settings filled in. */
export function runDjango(call: Call, file: Argument, words: readonly Argument[]): void {
  call.continueAs("django-admin", words);
  call.doubted ||= !isProjectFile(call, file);
}

function shell(call: Call): void {
  const code = call.value("-c --command");
  if (code) runInline(call, code, "python");
  else runInput(call, "python");
}

export const DJANGO: Family = {
  rules: { WIPE },
  programs: {
    "django-admin django": {
      options: { value: "--settings --pythonpath --database -c --command -v --verbosity" },
      subcommands: {
        test: { standing: C4.test, worksInFolder: true },
        "check showmigrations sqlmigrate sqlflush version help": C4.readOnly,
        "makemigrations makemessages compilemessages": { standing: C4.build, worksInFolder: true },
        "flush reset_db reset_schema": WIPE,
        migrate: { when: [{ operand: "zero", standing: WIPE }], dryRun: "--plan --check" },
        "shell shell_plus": { analyse: shell },
        dbshell: OPAQUE.interactive,
      },
    },
  },
};
