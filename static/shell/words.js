/** "1 photo", "1,200 photos". */
export const counted = (count, noun = "photo") => `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;
