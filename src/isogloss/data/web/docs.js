import { ask } from "./common.js";

for (const form of document.querySelectorAll("form[data-path]")) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    let { path } = form.dataset;
    const query = new URLSearchParams();
    for (const { name, value, dataset } of form.querySelectorAll("[data-in]")) {
      if (dataset.in === "path") path = path.replace(`{${name}}`, encodeURIComponent(value));
      else if (value) query.set(name, value);
    }
    for (const consent of form.querySelectorAll("[type=checkbox]")) consent.checked = false;
    const output = form.querySelector("pre");
    output.hidden = false;
    output.textContent = "Working…";
    try {
      const body = form.querySelector("textarea")?.value;
      const answer = await ask(`${path}?${query}`, body && JSON.parse(body), form.dataset);
      output.textContent = JSON.stringify(answer, null, 2);
    } catch (error) {
      output.textContent = `${error.status || "Failed"}: ${error.message}`;
    }
  });
}
