import { expect, test } from "vitest";
import { uploadName } from "../../../src/blogs/site/upload-name.ts";

const NAME = "0123456789abcdef01234567.png";

test.each([
  ["Sales_Chart (2024).PNG", "sales-chart-2024", "Sales Chart 2024"],
  ["Café <b>&.png", "cafe-b", "Café b"],
  ["Схема.png", "shema", "Схема"],
  ["shell.php.png", "shell-php", "shell php"],
  ["Screenshot 2024-01-31 at 10.11.12\u202fAM.png", "screenshot", "Screenshot"],
  ["IMG_20240131_101112.png", "img", "IMG"],
  ["Pasted image 20240131101112.png", "pasted-image", "Pasted image"],
  ["🎉.png", "file", "File"],
  [`${"long ".repeat(40)}.png`, "long-".repeat(12).slice(0, -1), "long ".repeat(40).trim()],
])("names %s for people, without the time at which it was taken", (ownName, words, title) => {
  expect(uploadName(NAME, ownName)).toEqual({ file: `${words}-0123456789ab.png`, title });
});
