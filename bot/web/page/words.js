// Game time, numbers and catalogue names, as a person reads them.

export const LOOPS_PER_SECOND = 22.4;

export function timestamp(loop) {
  const seconds = Math.floor(loop / LOOPS_PER_SECOND);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export const number = (value) => Math.round(value).toLocaleString("en");

export const percent = (share) => `${Math.round(share * 100)}%`;

export const spaced = (name) => name.replaceAll("_", " ").toLowerCase();

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export function describe({ stance, units, build, upgrade, expand, workers, extra = {} }, kinds) {
  const title = (name) => kinds[name]?.title ?? name;
  const parts = [
    stance,
    units?.length && `favour ${units.map(title).join(" and ")}`,
    build && `build ${title(build)}`,
    upgrade && `research ${title(upgrade)}`,
    expand && (expand === "now" ? "expand" : "do not expand"),
    workers != null && `${workers} workers`,
    ...Object.entries(extra).map(([name, value]) =>
      typeof value === "boolean" ? spaced(value ? name : `no ${name}`) : `${spaced(name)} ${value}`,
    ),
  ];
  return capitalised(parts.filter(Boolean).join(", ") || "carry on");
}
