/** What third_party/echarts.entry.js exposes. */
declare const echarts: Pick<typeof import("echarts"), "init">;
