import type { Rule } from "../../../contract/rule.ts";

export const SYSTEM_RULES = {
  eraseDisk: {
    id: "D1.erase-disk",
    reason: "It formats, repartitions or erases a disk, a volume or its snapshots.",
    safer: { advice: "Look at the disks, and leave them as they are.", command: "lsblk" },
    examples: {
      match: ["mkfs.ext4 /dev/sdb1", "wipefs -a /dev/sdb", "zfs destroy tank/shop", "diskutil eraseDisk APFS x disk2"],
      noMatch: ["fdisk -l", "wipefs /dev/sdb", "zfs list", "mkfs.ext4 /tmp/disk.img"],
    },
  },
  service: {
    id: "D3.service",
    reason: "It starts, stops or changes a service of the system.",
    safer: {
      advice: "Look at its state, or run the program directly as the current user.",
      command: "systemctl status nginx",
    },
    examples: {
      match: ["systemctl restart nginx", "service nginx stop", "nginx -s reload"],
      noMatch: ["systemctl status nginx", "service nginx status", "journalctl -u nginx"],
    },
  },
  accounts: {
    id: "D3.accounts",
    reason: "It changes the machine's users, groups or passwords.",
    safer: { advice: "Work as the current user." },
    examples: {
      match: ["useradd bob", "passwd", "usermod -aG docker dev"],
      noMatch: ["id bob", "passwd -S", "cat /etc/passwd"],
    },
  },
  mount: {
    id: "D3.mount",
    reason: "It changes which disks and file systems are in use.",
    examples: { match: ["mount /dev/sdb1 /mnt", "umount /mnt", "swapoff -a"], noMatch: ["mount", "swapon --show"] },
  },
  network: {
    id: "D3.network",
    reason: "It changes the firewall or the network settings.",
    safer: { advice: "Look at the settings, and leave them as they are.", command: "ip addr" },
    examples: {
      match: ["iptables -F", "ufw disable", "ip link set eth0 down", "ifconfig eth0 down"],
      noMatch: ["iptables -L -n", "ufw status", "ip route", "ifconfig eth0"],
    },
  },
  power: {
    id: "D3.power",
    reason: "It shuts down, restarts or suspends the machine, or ends a login session.",
    examples: { match: ["reboot", "shutdown -h now", "systemctl suspend"], noMatch: ["last reboot", "echo shutdown"] },
  },
  settings: {
    id: "D3.system-settings",
    reason: "It changes the kernel, the way the machine starts, or a setting of the whole system.",
    examples: {
      match: ["sysctl -w vm.swappiness=1", "modprobe kvm", "setenforce 0", "timedatectl set-timezone UTC"],
      noMatch: ["sysctl -n hw.ncpu", "timedatectl", "dmesg"],
    },
  },
  schedule: {
    id: "D6.schedule",
    reason: "It changes the commands that run later by the clock, outside the gate.",
    safer: { advice: "Run the command now, or only list what is scheduled.", command: "crontab -l" },
    examples: {
      match: ["echo '* * * * * true' | crontab -", "crontab -r", "at now + 1 hour"],
      noMatch: ["crontab -l", "atq"],
    },
  },
} satisfies Record<string, Rule>;
