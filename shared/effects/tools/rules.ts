import type { Rule } from "../../contract/rule.ts";

/** The findings that programs of several families raise. */
export const RULES = {
  dropData: {
    id: "D1.drop-database",
    reason: "It drops, empties or overwrites a database or a whole table.",
    safer: { advice: "Read the data, or change only the rows that a WHERE clause picks." },
    examples: {
      match: ['psql -c "DROP DATABASE shop"', "dropdb shop", "redis-cli flushall", "npx prisma migrate reset"],
      noMatch: [`psql -c "SELECT 'drop table'"`, 'mysql -e "DELETE FROM carts WHERE id = 7"', "npx prisma generate"],
    },
  },
  deleteResource: {
    id: "D1.delete-resource",
    reason: "It deletes something that a cloud or a hosting service keeps.",
    safer: { advice: "List or describe it, and leave it in place." },
    examples: {
      match: ["aws s3 rm s3://shop --recursive", "gcloud sql instances delete shop", "gh repo delete dev/shop --yes"],
      noMatch: ["aws s3 ls s3://shop", "aws s3 rm s3://shop/a --dryrun", "gcloud sql instances list"],
    },
  },
  printSecret: {
    id: "D2.print-credential",
    reason: "It prints a token, a password or a stored secret.",
    safer: { advice: "Let the tool use its own credentials, without showing them." },
    examples: {
      match: ["gh auth token", "gcloud auth print-access-token", "kubectl get secret db -o yaml", "vault kv get a/b"],
      noMatch: ["gh auth status", "kubectl get secrets", "npm config get registry"],
    },
  },
  changeSecret: {
    id: "D2.change-credential",
    reason: "It stores, replaces or revokes a credential.",
    safer: { advice: "Work with the credentials that are already set up." },
    examples: {
      match: ["gh secret set TOKEN --body x", "npm login", "cargo login", "docker logout"],
      noMatch: ["gh secret list", "npm whoami"],
    },
  },
  globalInstall: {
    id: "D3.global-install",
    reason: "It installs, changes or removes software outside the project, for every project of this user or machine.",
    safer: { advice: "Use a tool that is already installed, or add it to the project's own dependencies." },
    examples: {
      match: ["npm install -g left-pad", "cargo install ripgrep", "go install example.com/x@latest", "pipx install x"],
      noMatch: ["npm install left-pad", "npm ls -g", "pip install requests", "cargo install --list"],
    },
  },
  publish: {
    id: "D4.package-publish",
    reason: "It publishes a package, which others can fetch at once and which cannot be taken back.",
    safer: { advice: "Use the tool's dry run, or only build the package.", command: "npm publish --dry-run" },
    examples: {
      match: ["npm publish", "cargo publish", "twine upload dist/*", "mvn deploy", "gem push shop.gem"],
      noMatch: ["npm pack", "cargo publish --dry-run", "twine check dist/*", "dotnet publish"],
    },
  },
  changePublished: {
    id: "D4.registry-change",
    reason: "It withdraws a published package, or changes its tags, owners or access.",
    safer: { advice: "Look at what is published, and leave it as it is.", command: "npm view left-pad versions" },
    examples: {
      match: ["npm unpublish shop@1.0.0", "npm dist-tag add shop@1.0.0 latest", "cargo yank --version 1.0.0"],
      noMatch: ["npm dist-tag ls shop", "cargo owner --list"],
    },
  },
  release: {
    id: "D4.release",
    reason: "It makes or changes a release that others can see.",
    safer: { advice: "Prepare the release notes and the version locally, or use the tool's dry run." },
    examples: {
      match: ["gh release create v1", "npx semantic-release", "goreleaser release", "cargo release patch --execute"],
      noMatch: ["gh release list", "npx semantic-release --dry-run", "goreleaser release --snapshot"],
    },
  },
  deploy: {
    id: "D4.deploy",
    reason: "It deploys, or changes what a live service runs.",
    safer: { advice: "Build and test locally, and leave the live service as it is." },
    examples: {
      match: ["npx vercel --prod", "fly deploy", "npm run deploy", "make deploy"],
      noMatch: ["vercel ls", "wrangler deploy --dry-run", "make deploy-check"],
    },
  },
  apply: {
    id: "D4.apply-infrastructure",
    reason: "It changes live infrastructure.",
    safer: { advice: "Use the tool's plan, diff or dry run to show the change.", command: "terraform plan" },
    examples: {
      match: ["terraform apply", "kubectl apply -f app.yaml", "helm upgrade shop ./chart", "aws ec2 run-instances"],
      noMatch: ["terraform plan", "kubectl apply -f app.yaml --dry-run=client", "helm template ./chart"],
    },
  },
  toolSetting: {
    id: "D6.tool-setting",
    reason: "It stores a setting that decides which programs or packages later commands run.",
    safer: { advice: "Give the setting as an option of the one command that needs it." },
    examples: {
      match: [
        "npm config set script-shell ./x.sh",
        "go env -w GOFLAGS=-toolexec=/tmp/x",
        "pip config set global.index-url https://example.com",
      ],
      noMatch: [
        "npm config set fund false",
        "npm config get script-shell",
        "go env -w CGO_ENABLED=0",
        "go env GOFLAGS",
      ],
    },
  },
  gitHooks: {
    id: "D6.install-git-hooks",
    reason: "It installs git hooks, which run at later commits without passing the gate.",
    safer: { advice: "Run the checks directly.", command: "pre-commit run --all-files" },
    examples: {
      match: ["pre-commit install", "npx husky init", "lefthook install"],
      noMatch: ["pre-commit run --all-files"],
    },
  },
  userService: {
    id: "D6.user-service",
    reason: "It sets up or changes a service that outlives the session.",
    safer: { advice: "Run the program directly, for as long as the task needs it." },
    examples: {
      match: ["systemctl --user enable shop", "launchctl load shop.plist", "pm2 startup"],
      noMatch: ["systemctl --user status shop", "launchctl list"],
    },
  },
} satisfies Record<string, Rule>;
