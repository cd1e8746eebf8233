function n(t){let o=Math.floor((Date.now()-t)/6e4);return o>=1?o<60?`${o} min ago`:o<2880?`${Math.floor(o/60)} h ago`:`${Math.floor(o/1440)} days ago`:"just now"}export{n as a};
